import { Module } from '@nestjs/common';
import { CodeExchangeController } from './code-exchange.controller';
import { ConsentController } from './consent.controller';
import { LoginService } from './login.service';

@Module({ controllers: [CodeExchangeController, ConsentController], providers: [LoginService] })
export class LoginModule {}
