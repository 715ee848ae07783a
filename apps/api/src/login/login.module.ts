import { Module } from '@nestjs/common';
import { CodeExchangeController } from './code-exchange.controller';
import { ConsentController } from './consent.controller';

@Module({ controllers: [CodeExchangeController, ConsentController] })
export class LoginModule {}
